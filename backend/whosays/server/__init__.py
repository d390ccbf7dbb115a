"""The daemon: the HTTP API, access control, jobs and the welcome page."""
