"""What addons do inside `write`. Most leave a trace that has the order's name, so that a test can count them."""

# pylint: disable=invalid-commit  # Committing is one of the habits.

import threading

from odoo import api


def queue(order):
    order.env["queue.job"].create({"name": order.name, "method_name": "export"})


def second_cursor(order):
    with order.pool.cursor() as cr:
        order.env(cr=cr)["acme.trace"].create({"name": order.name})


def commit_then_second_cursor(order):
    order.env.cr.commit()
    second_cursor(order)


def commit_then_thread(order):
    order.env.cr.commit()
    threading.Thread(target=_trace_saved_name, args=(order.pool, order.env.uid, order.id)).start()


def commit_then_reread(order):
    order.env.cr.commit()
    _trace_saved_name(order.pool, order.env.uid, order.id)


def commit_on_the_connection(order):
    order.env.flush_all()
    order.env.cr.connection.commit()


def lose_a_race(order):
    """The second cursor stands for another user too, who changes the lines just before this write locks them."""
    with order.pool.cursor() as cr:
        cr.execute("INSERT INTO acme_trace (name) VALUES (%s)", [order.name])
        cr.execute("UPDATE acme_order_line SET quantity = quantity WHERE order_id = %s", [order.id])
    order.env.cr.execute("SELECT FROM acme_order_line WHERE order_id = %s FOR UPDATE", [order.id])


def second_cursor_then_denied(order):
    second_cursor(order)
    order.env.user.partner_id.sudo().ref = order.name


def _trace_saved_name(registry, uid, order_id):
    with registry.cursor() as cr:
        env = api.Environment(cr, uid, {})
        env["acme.trace"].create({"name": env["acme.order"].browse(order_id).name})
