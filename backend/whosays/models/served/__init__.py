"""A language model that an OpenAI-compatible server runs, such as llama-server, Ollama or vLLM."""
