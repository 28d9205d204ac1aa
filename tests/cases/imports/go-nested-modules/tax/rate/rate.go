package rate

const Full = 20
