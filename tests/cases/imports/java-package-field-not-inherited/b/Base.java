package b; public class Base { Object store; }
