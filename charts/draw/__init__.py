"""Drawing. Importing any module here loads matplotlib."""
