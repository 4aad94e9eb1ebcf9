"""One folder for each way of running a campaign, each exporting one `SYSTEM`."""
