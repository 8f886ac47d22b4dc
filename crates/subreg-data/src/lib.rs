//! Read and write labelled strings, lexicons and feature tables.
