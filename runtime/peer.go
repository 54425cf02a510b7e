package runtime

// This file has the calls that open one device's memory to another.

// CanAccessPeer reports whether EnablePeerAccess can open peer's memory to device.
func (s *System) CanAccessPeer(device, peer int) (_ bool, err error) {
	defer s.leave(&err)
	if err := s.checkPeers(device, peer); err != nil {
		return false, err
	}
	return s.profile.PeerAccess && s.backend.CanAccessPeer(device, peer), nil
}

// PeerAccessEnabled reports whether device may use peer's memory now.
func (s *System) PeerAccessEnabled(device, peer int) (_ bool, err error) {
	defer s.leave(&err)
	if err := s.checkPeers(device, peer); err != nil {
		return false, err
	}
	return s.devices[device].peers[peer], nil
}

// EnablePeerAccess lets the current device's copies and kernels use peer's
// memory. The other direction needs a call of its own.
func (s *System) EnablePeerAccess(peer int) (err error) {
	defer s.leave(&err)
	return s.changePeer("device_enable_peer_access", peer, true)
}

// DisablePeerAccess undoes EnablePeerAccess.
func (s *System) DisablePeerAccess(peer int) (err error) {
	defer s.leave(&err)
	return s.changePeer("device_disable_peer_access", peer, false)
}

func (s *System) changePeer(call string, peer int, open bool) error {
	ctx, err := s.context()
	if err != nil {
		return err
	}
	d := ctx.device
	if d.id != peer && !s.profile.PeerAccess {
		return s.lacks("peer access")
	}
	if err := s.checkPeers(d.id, peer); err != nil {
		return err
	}
	if !s.backend.CanAccessPeer(d.id, peer) {
		return errorf(ErrUnsupported, "device %d has no link to device %d", d.id, peer)
	}
	if !open && d.peers[peer] {
		s.warnOfPeerInUse(d, peer)
	}
	s.model.Call(s.briefCall(call))
	return s.setPeer(d, peer, open)
}

func (s *System) setPeer(d *device, peer int, open bool) error {
	if d.peers[peer] == open {
		return nil
	}
	if err := s.backend.SetPeerAccess(d.id, peer, open); err != nil {
		return err
	}
	d.peers[peer] = open
	return nil
}

func (s *System) checkPeers(device, peer int) error {
	if device == peer {
		return errorf(ErrInvalidParam, "device %d cannot be its own peer", device)
	}
	for _, id := range [...]int{device, peer} {
		if _, err := s.device(id); err != nil {
			return err
		}
	}
	return nil
}
