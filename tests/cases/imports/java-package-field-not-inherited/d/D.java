package d;
class D extends b.Base {
int n = store.Db.open(); }
