"""Language models as GGUF files: writing them, and running them with llama.cpp in a child process."""
