package z; public class Timer { protected Object store; }
