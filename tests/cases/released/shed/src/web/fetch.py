import requests
import sqlalchemy.orm
