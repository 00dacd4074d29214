from . import approval, habits, order, records
