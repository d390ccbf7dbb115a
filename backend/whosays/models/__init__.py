"""The models: their catalogue, download, preparation and runtimes."""
