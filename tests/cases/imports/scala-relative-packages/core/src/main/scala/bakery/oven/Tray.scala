package bakery.oven

class Tray
