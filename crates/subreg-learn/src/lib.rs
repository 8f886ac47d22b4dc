//! Learn subregular grammars and weighted models from strings, and save them.
