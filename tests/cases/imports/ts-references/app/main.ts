import "@/dial";
import "@/ui/knob";
import "./routes";
