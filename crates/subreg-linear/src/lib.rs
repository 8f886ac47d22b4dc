//! Linear classifiers over sparse binary rows, with margins, mistake bounds and separability.
