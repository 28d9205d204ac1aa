package post.rates;

public class Parcel {}
