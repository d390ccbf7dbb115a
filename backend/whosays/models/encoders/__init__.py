"""The ranker and the judge: transformer encoders, built and run as ONNX."""
