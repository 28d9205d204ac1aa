package ferry.app

class Banner
