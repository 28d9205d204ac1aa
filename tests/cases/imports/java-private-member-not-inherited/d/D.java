package d;
import k.*;
class D extends b.Base { Entry e; }
