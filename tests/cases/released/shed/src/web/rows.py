import orm
import requests
