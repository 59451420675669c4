"""Fits the default classifier."""

from collections import Counter
from typing import Any

import numpy as np
from scipy import sparse

from dialog_topic.builtin.classifiers.features import Features
from dialog_topic.builtin.classifiers.gate import CUES, SIDES, cues
from dialog_topic.builtin.logistic import fit_logistic
from dialog_topic.core.corpus import Corpus
from dialog_topic.core.dialogue import Floats, Parsed
from dialog_topic.core.protocols import State

SOLVER="svm"; C=0.3; ALPHA=0.03; NB=0.05; OPEN=0.5; CONT=0.0; RIDGE=1.0; GATE=3.0; VIEW=0.5; GUESS=0.5; ANCHOR=1.0; BAL=0.0; DENSE=1.0; GGATE=.3

def svm(X,y,w,K):
    W=np.zeros((X.shape[1],K)); b=np.full(K,-1.0)
    present=np.unique(y)
    if len(present)<2: return W,b*0
    if BAL:
        t=np.bincount(y,w,K); w=w*(t[present].mean()/t[y])**BAL
    if SOLVER=="svm":
        from sklearn.svm import LinearSVC
        m=LinearSVC(C=C,tol=0.1,dual=True,random_state=0,intercept_scaling=.3).fit(X,y,sample_weight=w)
        c,i=m.coef_.T,m.intercept_
        if len(present)==2: c,i=np.hstack([-c,c]),np.r_[-i,i]
        W[:,present]=c; b[present]=i
        return W,b
    X=X.astype(np.float32); XT=X.T.tocsr()
    Y=2*np.eye(K,dtype=np.float32)[y]; lam=(RIDGE/w)[:,None].astype(np.float32)
    A=np.zeros_like(Y); R=Y.copy(); P=R.copy(); rs=(R*R).sum(0)
    for _ in range(20):
        Q=X@(XT@P)+lam*P; a=rs/((P*Q).sum(0)+1e-20); A+=a*P; R-=a*Q; n=(R*R).sum(0); P=R+n/(rs+1e-20)*P; rs=n
    return XT@A,b

def nb(X,y,w,K):
    counts=(X.T@(np.eye(K)[y]*w[:,None]))
    counts=np.maximum(counts,0)
    seen=counts.sum(1)>0
    tot=counts.sum(0); counts=counts*(tot.mean()/(tot+1e-9))**NBBAL+ALPHA
    L=np.log(counts/counts[seen].sum(0)); L-=L.mean(1,keepdims=True); L[~seen]=0
    return L
NBBAL=0

def fit(corpus: Corpus) -> State:
    K=corpus.size
    lone=[(u,k) for k in range(K) for u in [*corpus.examples[k],*corpus.keywords[k]]]
    us=[u for u,_ in lone]; y=[k for _,k in lone]; w=[ANCHOR]*len(y); first=[True]*len(y); guessed=[False]*len(y)
    for d in corpus.dialogues:
        us+=d.utterances; y+=[-1 if t is None else t for t in d.topics]; w+=[GUESS if d.guessed else 1]*len(d.topics); first+=[n==0 for n in range(len(d.topics))]; guessed+=[d.guessed]*len(d.topics)
    y,w,first,guessed=map(np.array,(y,w,first,guessed))
    F=Features([u.tokens for u in us]); X=F.matrix; size=X.shape[1]; S=X
    if us[0].vector is not None:
        V=np.array([u.vector for u in us]); mean=V.mean(0)
        X=sparse.hstack([X,sparse.csr_array(DENSE*(V-mean))],format="csr")
    before=np.where(first,-1,np.roll(y,1)); lab=y>=0; opens=lab&(y!=before)
    Wa,ba=svm(X[lab],y[lab],w[lab],K); N=np.zeros_like(Wa); N[:size]=NB*nb(S[lab],y[lab],w[lab],K)
    cont=lab&~opens
    Wo,bo=svm(X[opens],y[opens],w[opens],K) if OPEN and cont.any() else (Wa,ba)
    Wc,bc=svm(X[cont],y[cont],w[cont],K) if CONT and cont.any() else (Wa,ba)
    names=[u.role or u.speaker for u in us]
    common=Counter(n for n in names if n).most_common()
    sides=dict(SIDES)
    top=[n for n,c in common[:2] if c>0.15*sum(c for _,c in common)]
    for n in top:
        if n not in sides: sides[n]=-next((sides[o] for o in top if o in sides),-1.0)
    side=np.array([sides.get(n,0.0) for n in names]); D=X.shape[1]
    named=np.flatnonzero(side)[:4000]
    who=fit_logistic(X[named],side[named]>0,np.ones(len(named)),np.zeros(D),GATE) if len(set(side[named]))==2 else np.zeros(D)
    base=np.array([cues(u,s,0) for u,s in zip(us,side)])
    pairs=[[],[]]; last={}
    for n in range(len(lone),len(us)):
        if first[n]: last={}
        else:
            same=bool(names[n]) and names[n]==names[n-1]
            pairs[same].append((n,n-1,1))
            if not same and names[n] in last: pairs[1].append((n,last[names[n]],VIEW))
        if names[n]: last[names[n]]=n
    G=[];cw=[]
    for same,p in enumerate(pairs):
        p=np.array([q for q in p if lab[q[0]] and lab[q[1]]]).reshape(-1,3); a,b=p[:,0].astype(int),p[:,1].astype(int)
        c=base[a].copy(); c[:,4]=base[b,3]
        prior=np.r_[[v[same] for v in CUES.values()],np.zeros(2*D)]
        g=fit_logistic(sparse.hstack([c,X[a],X[b]],format="csr"),y[a]!=y[b],p[:,2]*np.where(guessed[a],GGATE,1),prior,np.r_[np.full(len(CUES),.7),np.full(2*D,GATE)]) if len(a) else prior
        cw.append(g[:len(CUES)].tolist()); G.append(g[len(CUES):].reshape(2,D))
    W=np.column_stack([OPEN*Wo+(1-OPEN)*Wa+N,CONT*Wc+(1-CONT)*Wa+N,Wa/2,G[0][0],G[1][0],G[0][1],G[1][1],who])
    bias=np.r_[OPEN*bo+(1-OPEN)*ba,CONT*bc+(1-CONT)*ba,(ba+1)/2,np.zeros(6)]
    W[0]=0
    state={**F.vocabulary.state,"table":F.table(W[:size]),"bias":bias,"sides":sides,"cues":cw}
    if D>size:
        state["dense"]=np.column_stack([DENSE*W[size:],np.zeros(D-size)]); state["bias"]=bias-mean@state["dense"]
    return state
