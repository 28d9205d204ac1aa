package d;
import java.util.Timer;
class D extends Timer { int n = store.Db.open(); }
