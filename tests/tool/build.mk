test-programs: example
