"""One folder for each edition, each exporting one `EDITION`."""
