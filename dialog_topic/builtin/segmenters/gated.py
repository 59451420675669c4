"""The default segmenter."""
import math
from collections.abc import Sequence
from typing import Self

import numpy as np

from dialog_topic.builtin.logistic import fit_logistic
from dialog_topic.core.corpus import Corpus
from dialog_topic.core.evidence import Evidence, Trial
from dialog_topic.core.hmm import Hmm
from dialog_topic.core.protocols import Memory, State, Step

AGES=6; NORM=True; HAZ=1.0; GHAZ=0.0; PULL=3.0
PRIOR=dict(opens=4.0,continues=3.0,gate=1.0,bias=0.0,revisit=-0.5,moves=1.0,shared=0.0)
FIX=()
OLDER=np.eye(AGES,k=-1); OLDER[-1,-1]=1

def prepare(p,hmm,hazard):
    m=hmm.moves**p[5]*(1-np.eye(len(hmm.start))); m/=m.sum(1,keepdims=True)+1e-300
    return m,np.exp(p[2]*hazard+p[3])

def emit(t,s):
    e=np.exp(t*(s-s.max(-1,keepdims=True)))+1e-9
    return e/e.mean(-1,keepdims=True) if NORM else np.exp(t*(s-s.mean(-1,keepdims=True)))

def adv(p,moves,held,seen,odds,o,c):
    stay=held/(1+odds); leave=(held-stay).sum(-2)
    fresh=np.exp(p[4]*seen)
    share=leave/(fresh@moves.T+1e-300)
    new=OLDER@stay*c[...,None,:]
    new[...,0,:]=share@moves*fresh*o
    return new,share,fresh*o,stay.sum(-2)*c

def logit(e): 
    if e.shift is None: return -1.2
    s=min(max(e.shift,1e-6),1-1e-6); return math.log(s/(1-s))

class GatedSegmenter:
    def __init__(self, state: State) -> None:
        self.state = state
        self.hmm = Hmm(state["start"],state["transitions"],state["emissions"])
        self.p=state["p"]; self.w=state["w"]
        self.moves,self.odds=prepare(self.p,self.hmm,state["hazard"])

    @classmethod
    def fit(cls, corpus: Corpus, trials: Sequence[Trial]) -> Self:
        from scipy import sparse
        from scipy.optimize import minimize
        hmm=Hmm.count(corpus,trials); K=corpus.size
        rows=[]
        for t in trials:
            age=0
            for n in range(1,len(t.topics)):
                a,b,e=t.topics[n-1],t.topics[n],t.evidence[n]
                if a is not None and b is not None and e is not None: rows.append((logit(e),e.same_speaker,age,a,a!=b,GHAZ if t.guessed else 1))
                age=min(age+1,AGES-1) if a==b else 0
        hazard=np.zeros((2,AGES,K)); w=[1.0,1.0]
        R=np.array(rows).reshape(-1,6)
        for same in (0,1):
            r=R[R[:,1]==same]
            if not len(r): continue
            age,k=r[:,2].astype(int),r[:,3].astype(int); n=len(r)
            hot=lambda i,m: sparse.csr_array((np.ones(n),(np.arange(n),i)),shape=(n,m))
            X=sparse.hstack([r[:,:1],np.ones((n,1)),hot(age,AGES),hot(k,K),hot(age*K+k,AGES*K)],format="csr")
            g=fit_logistic(X,r[:,4],r[:,5],np.r_[1,np.zeros(X.shape[1]-1)],np.r_[.3,.5,np.full(AGES,HAZ),np.full(K,HAZ/2),np.full(AGES*K,HAZ/2)])
            w[same]=g[0]; hazard[same]=g[1]+g[2:2+AGES,None]+g[2+AGES:2+AGES+K]+g[2+AGES+K:].reshape(AGES,K)
        p0=np.array(list(PRIOR.values())); p=p0
        ts=[t for t in trials if not t.guessed and not t.one_sided and any(k is not None for k in t.topics)]
        if ts:
            ts.sort(key=lambda t:-len(t.topics)); T=min(40,len(ts[0].topics)); steps=[]
            for n in range(T):
                es=[(t.evidence[n],t.topics[n]) for t in ts if len(t.topics)>n]; z=np.zeros(K)
                steps.append((np.array([z if e is None else e.scores for e,_ in es]),np.array([z if e is None else e.scores if e.continues is None else e.continues for e,_ in es]),np.array([-30 if e is None else w[e.same_speaker]*logit(e) for e,_ in es]),np.array([0 if e is None else int(e.same_speaker) for e,_ in es]),np.array([-1 if k is None else k for _,k in es])))
            N=sum((s[4]>=0).sum() for s in steps)
            def loss(q):
                p=np.where([k in FIX for k in PRIOR],p0,q)
                moves,odds=prepare(p,hmm,hazard); total=0
                for n,(o,c,g,same,y) in enumerate(steps):
                    m=len(y); o=emit(p[0],o)
                    if n==0: held=np.zeros((m,AGES,K)); held[:,0]=hmm.start*o; seen=np.zeros((m,K))
                    else: held=adv(p,moves,held[:m],seen[:m],odds[same]*np.exp(p[2]*g)[:,None,None],o,emit(p[1],c))[0]
                    b=held.sum(1); Z=b.sum(1,keepdims=True); b/=Z; held/=Z[:,:,None]; seen=np.maximum(seen[:m],b)
                    total-=np.log(b[np.arange(m),y][y>=0]+1e-4).sum()
                return (total+PULL*((q-p0)**2).sum())/N
            p=minimize(loss,p0,method="L-BFGS-B",options={"maxiter":15,"ftol":1e-4}).x
        return cls(hmm._asdict()|{"p":list(p),"w":w,"hazard":hazard})

    def step(self, e: Evidence | None, memory: Memory) -> Step:
        p=self.p; K=len(self.moves); z=np.zeros(K)
        o=emit(p[0],z if e is None else e.scores)
        if not memory:
            held=np.zeros((AGES,K)); held[0]=self.hmm.start*o; seen=z; M=np.eye(K)
        else:
            held,seen=memory; prev=held.sum(0)+1e-300
            c=emit(p[1],z if e is None else e.scores if e.continues is None else e.continues)
            odds=self.odds[0]*1e-12 if e is None else self.odds[int(e.same_speaker)]*math.exp(p[2]*self.w[e.same_speaker]*logit(e))
            held,share,enter,stay=adv(p,self.moves,held,seen,odds,o,c)
            M=(share/prev)[:,None]*self.moves*enter+np.diag(stay/prev)
        b=held.sum(0); Z=b.sum(); b=b/Z
        return Step(b,M,(held/Z,np.maximum(seen,b)))
