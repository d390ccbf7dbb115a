"""Export the ONNX graphs that the package ships, and hold every conversion against its original."""
