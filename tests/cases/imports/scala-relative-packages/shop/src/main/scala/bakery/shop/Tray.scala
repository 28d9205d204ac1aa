package bakery.shop

class Tray
