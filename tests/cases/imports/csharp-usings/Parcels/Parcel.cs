namespace Post.Rates;

public class Parcel { }
