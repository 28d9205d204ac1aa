struct Rates {};
