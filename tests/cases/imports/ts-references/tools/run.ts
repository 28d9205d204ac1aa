import "@/dial";
import "steps/pack";
