"""Serves two real embedding models in OpenAI's format, and ranks the collection with bm25s.

Runs in a venv of its own: ``python knowledge_peers.py PORT FOLDER``.
"""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import bm25s
import Stemmer
from sentence_transformers import SentenceTransformer

NAMES = ("all-MiniLM-L6-v2", "paraphrase-multilingual-MiniLM-L12-v2")
MODELS = {name: SentenceTransformer(f"sentence-transformers/{name}", device="cpu", token=False) for name in NAMES}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        vectors = MODELS[asked["model"]].encode(asked["input"]).tolist()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"data": [{"embedding": each} for each in vectors]}).encode())


def ranked(documents: list[list[str]], queries: list[str]) -> list[list[int]]:
    """With English stop words and stemming, as its manual advises."""
    options = {"stopwords": "en", "stemmer": Stemmer.Stemmer("english"), "show_progress": False}
    retriever = bm25s.BM25()
    retriever.index(bm25s.tokenize([" ".join(each) for each in documents], **options), show_progress=False)
    return list(retriever.retrieve(bm25s.tokenize(queries, **options), k=10, show_progress=False).documents.tolist())


if __name__ == "__main__":
    folder, server = Path(sys.argv[2]), HTTPServer(("127.0.0.1", int(sys.argv[1])), Handler)
    (folder / "bm25s.json").write_text(json.dumps(ranked(*json.loads((folder / "collection.json").read_text()))))
    server.serve_forever()
