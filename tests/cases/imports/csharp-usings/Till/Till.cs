using static Post.Route.Limits; // Größe 📦
using Halt = Post.Route.Line.Stop;

namespace Post.Till;

using Rates;

public class Till
{
    Stamp stamp = new();
    Halt halt = Halt.First;
    string Parcel => "Post.Rates.Parcel";
    int Weigh() => Post.Scales.Scale.Grams() + Heaviest.Doubled() + (int)halt;
    public Ledger<Stamp> Book() => new();
}
