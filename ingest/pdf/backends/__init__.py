"""The PDF libraries, each of which reports a page in the same terms."""
