"""The public pages as plain files, and the job that keeps a copy of them up to date."""
