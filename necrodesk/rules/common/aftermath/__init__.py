"""After the battle. What is here serves both sequences, and each has a folder for the rest."""
