"""The form for a group's own campaign system, and the dialogs that offer one."""
