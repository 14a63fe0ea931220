"""The two cases of Aljabary's Appendix C, on pages written for these tests."""

PICTURE = "https://pictures.example"
STYLE = """<style>body{font:16px sans-serif;margin:0} main{padding:20px} nav ul{display:flex;gap:20px;list-style:none}
.row{display:flex;gap:20px} .row>div{flex:1;border:1px solid #ccc;padding:16px} img{display:inline-block;background:#ddd}
td,th{padding:4px 12px;text-align:left} .price{font-size:28px}</style>"""
MENU = """<header><nav><ul><li><a href="https://shop.example/">Home</a></li><li><a href="https://shop.example/all">Shop</a></li>
<li><a href="https://shop.example/about">About</a></li><li><a href="https://shop.example/contact">Contact</a></li></ul></nav></header>"""
DESCRIPTION = "A narrow spout and a steady handle let you pour slowly, and the lid stays put when the kettle is nearly empty."

PRODUCT = f"""<html lang="en"><title>Heron kettle</title>{STYLE}{MENU}<main><div class="row">
<div>{"".join(f'<img src="{PICTURE}/kettle-{n}.jpg" width="150" height="150" alt="">' for n in (1, 2, 3))}</div>
<div><h1>Heron pouring kettle</h1><div><span class="price">€ 1.299,00</span> <del>€ 1.499,00</del></div>
<div class="rating">4.5 out of 5</div><div><a href="#reviews">212 reviews</a></div><div class="stock">In stock</div>
<p>{DESCRIPTION}</p></div></div>
<h2>Measurements</h2><table><tr><th>Capacity</th><td>1.2 l</td></tr><tr><th>Weight</th><td>850 g</td></tr>
<tr><th>Height</th><td>21 cm</td></tr></table>
<h2>Materials</h2><table><tr><td>Body</td><td>Brushed steel</td></tr><tr><td>Handle</td><td>Walnut</td></tr>
<tr><td>Made in</td><td>2021</td></tr></table></main>"""

PLANS = {
    "Seedling": (5, ["One garden", "Weekly reminders", "Help by mail"]),
    "Orchard": (12, ["Ten gardens", "Daily reminders", "Frost warnings", "Help by phone"]),
    "Estate": (
        40,
        [
            "Any number of gardens",
            "Hourly reminders",
            "Frost warnings",
            "Soil reports",
            "A visit each spring",
        ],
    ),
}
QUESTIONS = {
    "Can I change my plan?": "Yes, at the end of any month.",
    "Is there a trial?": "The first thirty days cost nothing.",
    "Who sees my gardens?": "Only those whom you invite.",
}
TEAM = {"Ada Fern": "Botanist", "Bram Moss": "Engineer", "Cleo Reed": "Designer"}
BRANDS = ["Loam", "Trellis", "Compost Co", "Bulb"]


def plan(name, price, features):
    listed = "".join(f"<li>{feature}</li>" for feature in features)
    return f'<div class="plan"><h3>{name}</h3><div class="price">€ {price} /month</div><ul>{listed}</ul><a href="https://shop.example/buy/{name}">Choose</a></div>'


PRICING = f"""<html lang="en"><title>Plans</title>{STYLE}{MENU}<main><h1>Garden planner</h1>
<section><h2>Our plans</h2><div class="row">{"".join(plan(name, *rest) for name, rest in PLANS.items())}</div></section>
<section><h2>Trusted by</h2><div>{"".join(f'<img src="{PICTURE}/{n}.png" width="120" height="40" alt="{name}">' for n, name in enumerate(BRANDS))}</div></section>
<section><h2>Questions</h2>{"".join(f"<details><summary>{q}</summary><p>{a}</p></details>" for q, a in QUESTIONS.items())}</section>
<section><h2>Our team</h2><div class="row">{"".join(f'<div><img src="{PICTURE}/p{n}.jpg" width="120" height="120"><h3>{name}</h3><p>{role}</p></div>' for n, (name, role) in enumerate(TEAM.items()))}</div></section>
</main>"""
