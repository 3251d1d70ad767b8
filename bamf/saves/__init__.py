"""What is kept from one launch to the next: settings, records and unfinished runs. It needs no window."""
