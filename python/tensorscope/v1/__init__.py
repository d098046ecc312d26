"""What version 1 has in Python alone. paths.py says where each file's names appear."""
