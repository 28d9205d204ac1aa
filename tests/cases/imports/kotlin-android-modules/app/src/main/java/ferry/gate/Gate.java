package ferry.gate;

import ferry.app.Board;
import ferry.tides.Tides;

class Gate {
    Board board;
    int height = Tides.heightAt(null);
}
