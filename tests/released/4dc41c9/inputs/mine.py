def agent(d):
    return (d.action_mask * (1 + d.rng.random(d.action_mask.shape))).argmax(axis=1)
