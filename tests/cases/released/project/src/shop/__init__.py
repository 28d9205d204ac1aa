import sacks.seams
import wheel
import sqlalchemy
import race
