//! The Rust programs of the manual still compile and run. They are never edited, so no later lint applies to them.

#[allow(warnings, clippy::all)]
mod context_of_0_2 {
    include!("frozen/0.2/main.rs");

    #[test]
    fn runs() {
        assert_eq!(main(), Ok(()));
    }
}

#[allow(warnings, clippy::all)]
mod stack_of_0_2 {
    include!("frozen/0.2/stack.rs");

    #[test]
    fn runs() {
        main();
    }
}
