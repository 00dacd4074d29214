"""Reading and writing the files of office work. Nothing here touches a record: `tools/documents` does."""
