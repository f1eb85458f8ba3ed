//! The improve module.
