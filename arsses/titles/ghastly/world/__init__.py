"""The rules of the map: what lies where, and how Tokens are earned and spent. They touch no clock or file."""
