"""Language models as GGUF files: writing them, and running them with llama.cpp in a child process."""

# What `general.finetune` holds in a file that was fine-tuned on this project's prompts.
TUNED_MARK = "whosays"
