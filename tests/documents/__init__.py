"""Files in the chat, bills, imports, exports, printing and e-mail."""
