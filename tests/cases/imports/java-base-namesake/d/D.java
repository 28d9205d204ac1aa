package d;
import k.*;
class D extends Thread { Entry e; }
