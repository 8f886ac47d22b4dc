//! Learn subregular string languages as readable, checkable grammars.
