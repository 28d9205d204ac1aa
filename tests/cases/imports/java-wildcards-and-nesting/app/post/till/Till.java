package post.till; // Größe 📦

import java.util.*;
import post.rates.*;
import post.route.Route.Stop;
import static post.route.Limits.*;
// import post.rates.Parcel;

public class Till {
    List<Stamp> stamps;
    Stop stop;
    String text = "post.rates.Parcel";
    int weigh() { return post.scale.Scale.grams() + HEAVIEST; }
}
