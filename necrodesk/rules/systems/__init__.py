"""The named parts that systems pick, in a folder for each subject. `registry.py` lists them."""
