"""The limits of files, as docs/documents.md states them."""

MEGABYTE = 1024 * 1024
FILE_BYTES = 25 * MEGABYTE
FILES_PER_MESSAGE = 10
PDF_PAGES = 200
#: Characters of a file's whole text.
TEXT_CHARS = 20_000_000
#: Rows of one sheet, and cells of a whole workbook.
SHEET_ROWS = 101_000
CELLS = 3_000_000
IMAGE_PIXELS = 50_000_000
#: The longer side of an image that a model is sent. Providers shrink a larger one anyway.
IMAGE_SIDE = 1_568
#: The images in one request to a model, and so the scanned pages in one result.
IMAGES = 8
#: What an XLSX, ODS or DOCX may unpack to: in bytes, and as a multiple of its size.
UNPACKED_BYTES = 250 * MEGABYTE
UNPACKED_RATIO = 200
#: For the process that parses one file.
PARSER_BYTES = 1024 * MEGABYTE
PARSER_SECONDS = 30

IMPORT_ROWS = 10_000
#: With more bad rows than this, it is the mapping or the file that is wrong.
BAD_ROWS = 500
EXPORT_ROWS = 100_000
#: Records in one printed report, and in one call of `send_email`.
PRINTED_RECORDS = 50
MAILED_RECORDS = 20
