package post.rates;

public record Stamp(int pence) {}
