"""Storage of rows and documents, and transactions. It hides no secrets, so read through `Reader`."""
