"""What the formula network reads and says. It runs here on ONNX Runtime, without torch."""
