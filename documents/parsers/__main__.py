import json
import sys
from contextlib import suppress

from . import ParseError
from .pages import image, image_page, pdf, pdf_page
from .word import docx
from .workbooks import workbook

PARSERS = {parser.__name__: parser for parser in (pdf, pdf_page, image, image_page, workbook, docx)}


def main() -> None:
    name, options = sys.argv[1], json.loads(sys.argv[2])
    # Windows has no such limit, and macOS refuses it.
    with suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (options["bytes"], options["bytes"]))
    try:
        answer = {"parsed": PARSERS[name](sys.stdin.buffer.read(), options)}
    except ParseError as error:
        answer = {"error": error.args[0]}
    except ImportError:
        answer = {"error": "extra"}
    except MemoryError:
        answer = {"error": "large"}
    except Exception:
        answer = {"error": "damaged"}
    sys.stdout.write(json.dumps(answer))


if __name__ == "__main__":
    main()
